<?php
function over(string $cells): bool
{
    return !str_contains($cells, '.') || preg_match('/^(...)*(\w)\2\2|(\w)..\3..\3|(\w)...\4...\4|^..(\w).\5.\5/', $cells);
}

$cells = '.........';
while (!over($cells)) {
    $cells[strpos($cells, '.')] = 'O';
    echo chunk_split($cells, 3, "\n");
    if (over($cells)) {
        break;
    }
    do {
        echo 'Cell? ';
        $cell = (int) fgets(STDIN) - 1;
    } while ($cell < 0 || $cell > 8 || $cells[$cell] !== '.');
    $cells[$cell] = 'X';
}
