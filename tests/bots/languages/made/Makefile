play: game
	false

game: game.c
	$(CC) -DMARK=79 -o $@ $<
