CPPFLAGS = -DANSWER=\"ROLL\"

player: player.o
