module example.com/noughts

go 1.18
