#include <stdio.h>
#include <string.h>

#include "lib/answer.h"

int main(void) {
    char line[1000];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "TURN", 4) == 0) puts(answer());
        fflush(stdout);
    }
}
