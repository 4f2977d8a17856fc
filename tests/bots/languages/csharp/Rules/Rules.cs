public static class Rules
{
    public static bool AreOver(char[] cells)
    {
        foreach (var line in new[] { "012", "345", "678", "036", "147", "258", "048", "246" })
        {
            var mark = cells[line[0] - '0'];
            if (mark != '.' && mark == cells[line[1] - '0'] && mark == cells[line[2] - '0']) return true;
        }
        return System.Array.IndexOf(cells, '.') < 0;
    }
}
