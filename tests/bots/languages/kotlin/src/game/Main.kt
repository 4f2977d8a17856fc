package game

import rules.isOver

fun main() {
    val cells = CharArray(9) { '.' }
    val input = System.`in`.bufferedReader()
    while (!isOver(cells)) {
        cells[cells.indexOfFirst { it == '.' }] = 'O'
        for (row in 0..2) println(String(cells, 3 * row, 3))
        if (isOver(cells)) break
        var cell: Int
        do {
            print("Cell? ")
            val line = input.readLine()
            cell = if (line.length == 1) line[0] - '1' else -1
        } while (cell !in 0..8 || cells[cell] != '.')
        cells[cell] = 'X'
    }
}
