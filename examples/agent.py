"""An agent with a table of move values, which explores one time in ten unless told not to.

ttt-analyze 'examples/agent.py:agent.epsilon = 0; agent.act(board)'
"""

import random

from tictactoe import worth


class Agent:
    def __init__(self) -> None:
        self.epsilon = 0.1

    def q(self, state: str, action: int) -> float:
        """Stands in for a table that training would fill."""
        return worth(state, action)

    def act(self, state: str) -> int:
        actions = [cell for cell in range(9) if state[cell] == "."]
        if self.epsilon and random.random() < self.epsilon:
            return random.choice(actions)
        return max(actions, key=lambda action: self.q(state, action))


agent = Agent()
