"""The course's referee, for a submission that imports it. It runs under Python 2.7 and 3.

It has the names of both of the course's versions. It referees only the games that a submission plays
for itself, and times none of them.
"""

import random

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

Grid = __import__("Grid").Grid
ComputerAI = __import__("ComputerAI").ComputerAI
Displayer = __import__("Displayer").Displayer

defaultInitialTiles, defaultProbability = 2, 0.9
timeLimit, allowance = 0.2, 0.05
maxTime = timeLimit + allowance
PLAYER_TURN, COMPUTER_TURN = 0, 1
actionDic = dict(enumerate(["UP", "DOWN", "LEFT", "RIGHT"]))


class GameManager(object):
    def __init__(
        self, size=4, playerAI=None, computerAI=None, displayer=None, intelligentAgent=None
    ):
        # type: (int, Any, Any, Any, Any) -> None
        self.grid, self.over = Grid(size), False
        self.initTiles, self.probability = defaultInitialTiles, defaultProbability
        self.possibleNewTiles = [2, 4]
        self.setPlayerAI(playerAI or intelligentAgent)
        self.setComputerAI(computerAI or ComputerAI())
        self.setDisplayer(displayer)

    def setPlayerAI(self, playerAI):
        # type: (Any) -> None
        self.playerAI = self.intelligentAgent = playerAI

    def setComputerAI(self, computerAI):
        # type: (Any) -> None
        self.computerAI = computerAI

    def setDisplayer(self, displayer):
        # type: (Any) -> None
        self.displayer = displayer

    def updateAlarm(self, now=None):
        # type: (Any) -> None
        pass

    def isGameOver(self):
        # type: () -> bool
        return not self.grid.canMove()

    def getNewTileValue(self):
        # type: () -> int
        return self.possibleNewTiles[random.random() >= self.probability]

    def insertRandomTiles(self, count=1):
        # type: (int) -> None
        for cell in random.sample(self.grid.getAvailableCells(), count):
            self.grid.setCellValue(cell, self.getNewTileValue())

    # The older version spells it so.
    insertRandonTile = insertRandomTiles

    def start(self):
        # type: () -> Any
        """Plays a game, and returns its largest tile."""
        self.insertRandomTiles(self.initTiles)
        while not self.over and not self.isGameOver():
            move = self.playerAI.getMove(self.grid.clone())
            self.over = move not in actionDic or not self.grid.canMove([move])
            if not self.over:
                self.grid.move(move)
                cell = self.computerAI.getMove(self.grid.clone())
                self.grid.setCellValue(cell, self.getNewTileValue())
            if self.displayer:
                self.displayer.display(self.grid)
        return self.grid.getMaxTile()
