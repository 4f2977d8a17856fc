package rules

private val LINES = arrayOf("012", "345", "678", "036", "147", "258", "048", "246")

fun isOver(cells: CharArray) =
    cells.none { it == '.' } || LINES.any { line -> "XO".any { mark -> line.all { cells[it - '0'] == mark } } }
