"""StratSys as a PettingZoo environment, in which two agents take turns. docs/bots.md describes its spaces."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import retro

Observation = dict[str, NDArray[Any]]

SIDE = 40
AGENTS = ("team_1", "team_2")
DIRECTIONS = ("north", "south", "east", "west")
PLANES = ("ground", "mine", "theirs", "attack", "defence", "speed", "range", "rank", "attacks", "mp")
MAX_VALUE = 255


class StratSysEnv(AECEnv):  # type: ignore[misc]  # PettingZoo is not marked as typed.
    """One scenario. A step is one action, so an agent takes several in a row until its turn ends."""

    def __init__(self, scenario: str = "OCEAN1", max_rounds: int = 100, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {"name": "stratsys_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.scenario, self.max_rounds, self.render_mode = scenario, max_rounds, render_mode
        self.possible_agents = list(AGENTS)
        self._seeds = random.Random()
        self.game = self._new_game(0)
        self._max_units = max(len(self._squares(team)) for team in (1, 2))
        self._actions_a_unit = len(DIRECTIONS) + self._max_units
        self._action_count = 1 + self._max_units * self._actions_a_unit
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MAX_VALUE, (SIDE, SIDE, len(PLANES)), np.uint8),
                action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of the map's planes and the mask of legal actions."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of action numbers."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game. A seed fixes its dice, and those of the games after it."""
        if seed is not None:
            self._seeds.seed(seed)
        self.game = self._new_game(self._seeds.getrandbits(64))
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[self.game.to_move - 1]

    def observe(self, agent: str) -> Observation:
        """Return the map as an agent sees it, by row, column and plane, with the mask of its legal actions."""
        team = AGENTS.index(agent) + 1
        view = self.game.view(team)
        planes = np.zeros((SIDE, SIDE, len(PLANES)), np.uint8)
        planes[:, :, 0] = np.frombuffer(view.ground, np.uint8).reshape(SIDE, SIDE)
        planes[:, :, -1] = min(view.mp, MAX_VALUE)
        for unit in view.units:
            figures = view.figures[unit.team - 1][unit.type - 1]
            values = (figures.attack, figures.defence, figures.speed, figures.range, figures.rank, unit.attacks)
            sides = (unit.team == team, unit.team != team)
            planes[unit.y - 1, unit.x - 1, 1:-1] = np.clip((*sides, *values), 0, MAX_VALUE)
        mask = np.zeros(self._action_count, np.int8)
        if team == self.game.to_move:
            mask[list(self._legal_lines())] = 1
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. Raise `ValueError` for one that its mask does not allow."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        lines = self._legal_lines()
        if action is None or int(action) not in lines:
            raise ValueError(f"action {action} is not legal for {agent} now")
        self.game.apply(lines[int(action)])
        self._cumulative_rewards[agent] = 0
        if (result := self.game.result) is not None:
            self.truncations = dict.fromkeys(AGENTS, result.by_limit)
            self.terminations = dict.fromkeys(AGENTS, not result.by_limit)
            if result.winners:
                self.rewards = {name: 1 if team in result.winners else -1 for team, name in enumerate(AGENTS, 1)}
        self.agent_selection = AGENTS[self.game.to_move - 1]
        self._accumulate_rewards()

    def render(self) -> str:
        """Return the map as text: a unit is its team's number, rough ground ~ and impassable ground #."""
        view = self.game.view(0)
        rows = [[".~#"[ground] for ground in view.ground[y * SIDE : (y + 1) * SIDE]] for y in range(SIDE)]
        for unit in view.units:
            rows[unit.y - 1][unit.x - 1] = str(unit.team)
        return "\n".join(map("".join, rows))

    def close(self) -> None:
        """Do nothing, since a game holds no resources."""

    def _new_game(self, seed: int) -> retro.Game:
        return retro.new_game("stratsys", self.scenario, seed=seed, options={"max_rounds": self.max_rounds})

    def _legal_lines(self) -> dict[int, str]:
        """Return the line of each legal action, by its number."""
        team = self.game.to_move
        targets = self._squares(3 - team)
        lines = {0: "skip"}
        for index, square in enumerate(self._squares(team)):
            own = [f"move {square} {direction}" for direction in DIRECTIONS]
            own += [f"attack {square} {target}" for target in targets]
            lines.update(enumerate(own, 1 + index * self._actions_a_unit))
        legal = set(map(str, self.game.legal_actions()))
        return {number: line for number, line in lines.items() if line in legal}

    def _squares(self, team: int) -> list[str]:
        """Return the squares of a team's units as lines name them, row by row."""
        units = sorted(self.game.view(team).units, key=lambda unit: (unit.y, unit.x))
        return [f"{unit.x},{unit.y}" for unit in units if unit.team == team]


def env(scenario: str = "OCEAN1", max_rounds: int = 100, render_mode: str | None = None) -> StratSysEnv:
    """Make the environment, under the name that PettingZoo's own modules use."""
    return StratSysEnv(scenario, max_rounds, render_mode)
