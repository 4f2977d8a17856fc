using System;

var cells = ".........".ToCharArray();
while (!Rules.AreOver(cells))
{
    cells[Array.IndexOf(cells, '.')] = 'O';
    for (var row = 0; row < 9; row += 3) Console.WriteLine(new string(cells, row, 3));
    if (Rules.AreOver(cells)) break;
    int cell;
    do Console.Write("Cell? ");
    while (!int.TryParse(Console.ReadLine(), out cell) || cell < 1 || cell > 9 || cells[cell - 1] != '.');
    cells[cell - 1] = 'X';
}
