// A colony bot. Its answers go to os.Stdout, so print anything else to os.Stderr.
//
// To do better: remember fruit and water, find paths around water, send each ant to another fruit, ambush carriers.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

type cell struct{ x, y int }

var steps = []struct {
	direction string
	dx, dy    int
}{{"N", 0, -1}, {"NE", 1, -1}, {"E", 1, 0}, {"SE", 1, 1}, {"S", 0, 1}, {"SW", -1, 1}, {"W", -1, 0}, {"NW", -1, -1}}

type ant struct {
	number   int
	at       cell
	carrying bool
}

type board struct {
	width, height int
	nest          []cell
}

// view is what the ants see in one round.
type view struct {
	round int
	ants  []ant
	fruit []cell
	taken map[cell]bool
}

func squaredDistance(a, b cell) int {
	return (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y)
}

func nearest(cells []cell, goal cell) cell {
	best := cells[0]
	for _, c := range cells {
		if squaredDistance(c, goal) < squaredDistance(best, goal) {
			best = c
		}
	}
	return best
}

// goalOf is the strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now and then.
func goalOf(a ant, b board, v view) cell {
	if a.carrying {
		return nearest(b.nest, a.at)
	}
	if len(v.fruit) > 0 {
		return nearest(v.fruit, a.at)
	}
	trip := a.number + v.round/12*3
	return cell{trip * 7 % b.width, trip * 5 % b.height}
}

// step gives the order that takes an ant to the free cell nearest its goal; empty if there is none.
func step(a ant, b board, v view) string {
	var free []cell
	directions := map[cell]string{}
	for _, s := range steps {
		c := cell{a.at.x + s.dx, a.at.y + s.dy}
		if c.x >= 0 && c.x < b.width && c.y >= 0 && c.y < b.height && !v.taken[c] {
			free = append(free, c)
			directions[c] = s.direction
		}
	}
	if len(free) == 0 {
		return ""
	}
	best := nearest(free, goalOf(a, b, v))
	v.taken[best] = true
	return fmt.Sprintf(" %d:%s", a.number, directions[best])
}

// parse splits a line into its verb and its numbers. Any other word counts as zero.
func parse(line string) (string, []int) {
	words := strings.Split(line, " ")
	numbers := make([]int, len(words)-1)
	for i, word := range words[1:] {
		numbers[i], _ = strconv.Atoi(word)
	}
	return words[0], numbers
}

func main() {
	var b board
	var v view
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		switch verb, n := parse(input.Text()); verb {
		case "GAME":
			b = board{width: n[2], height: n[3]}
		case "NEST":
			b.nest = append(b.nest, cell{n[0], n[1]})
		case "ROUND":
			v = view{round: n[0], taken: map[cell]bool{}}
		case "ANT":
			v.ants = append(v.ants, ant{n[0], cell{n[1], n[2]}, n[3] == 1})
			v.taken[cell{n[1], n[2]}] = true
		case "FRUIT":
			v.fruit = append(v.fruit, cell{n[0], n[1]})
			v.taken[cell{n[0], n[1]}] = true
		case "WATER", "RIVAL", "RIVAL_NEST":
			v.taken[cell{n[0], n[1]}] = true
		case "GO":
			line := "MOVE"
			for _, a := range v.ants {
				line += step(a, b, v)
			}
			fmt.Println(line)
		}
	}
}
