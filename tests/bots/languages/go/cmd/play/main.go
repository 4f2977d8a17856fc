package main

import (
	"bytes"
	"fmt"

	"example.com/noughts/rules"
)

func main() {
	cells := []byte(".........")
	for !rules.Over(cells) {
		cells[bytes.IndexByte(cells, '.')] = 'O'
		fmt.Printf("%s\n%s\n%s\n", cells[:3], cells[3:6], cells[6:])
		if rules.Over(cells) {
			return
		}
		cell := 0
		for cell < 1 || cell > 9 || cells[cell-1] != '.' {
			fmt.Print("Cell? ")
			fmt.Scanln(&cell)
		}
		cells[cell-1] = 'X'
	}
}
