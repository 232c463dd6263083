// A dice bot. Its answers go to os.Stdout, so print anything else to os.Stderr.
package main

import (
	"bufio"
	"fmt"
	"os"
)

// shouldRoll is the strategy. Try taking more risk when the opponent is close to winning.
func shouldRoll(saved, unsaved, theirs int) bool {
	return unsaved < 17
}

func main() {
	saved := 0
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		var verb string
		var mine, theirs int
		// Lines with fewer numbers leave the rest at zero.
		_, _ = fmt.Sscan(input.Text(), &verb, &mine, &theirs)
		switch verb {
		case "TURN":
			if shouldRoll(saved, mine-saved, theirs) {
				fmt.Println("ROLL")
			} else {
				saved = mine
				fmt.Println("SAVE")
			}
		case "WIN", "DEF":
			saved = 0
		}
	}
}
