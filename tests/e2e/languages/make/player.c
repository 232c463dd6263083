#include <stdio.h>
#include <string.h>

// The project's build file defines ANSWER.
int main(void) {
    char line[1000];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "TURN", 4) == 0) puts(ANSWER);
        fflush(stdout);
    }
}
