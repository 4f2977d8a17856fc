Module Game
    Dim cells As String = "........."

    Function IsOver() As Boolean
        For Each line In {"012", "345", "678", "036", "147", "258", "048", "246"}
            Dim marks = cells(Val(line(0))) & cells(Val(line(1))) & cells(Val(line(2)))
            If marks = "XXX" OrElse marks = "OOO" Then Return True
        Next
        Return Not cells.Contains(".")
    End Function

    Sub Main()
        Do Until IsOver()
            Mid(cells, InStr(cells, "."), 1) = "O"
            For row = 1 To 7 Step 3
                Console.WriteLine(Mid(cells, row, 3))
            Next
            If IsOver() Then Exit Do
            Dim cell As Integer
            Do
                Console.Write("Cell? ")
            Loop Until Integer.TryParse(Console.ReadLine(), cell) AndAlso cell > 0 AndAlso Mid(cells, cell, 1) = "."
            Mid(cells, cell, 1) = "X"
        Loop
    End Sub
End Module
