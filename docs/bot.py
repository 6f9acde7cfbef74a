# Plays Races and Arenas: gridroom bot 'PLAY_LINK' -- python3 bot.py
# It walks to a tree, recharges, and then always takes the nearest jewel. A better order wins in fewer commands.
# In an Arena it gives one key at a time, since the others change the map.
import heapq
import json
import sys

STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
JEWELS = ("red", "green", "blue")


def around(cell):
    return {key: (cell[0] + down, cell[1] + right) for key, (down, right) in STEPS.items()}


def path(size, items, start, wanted):
    """The cheapest way to stand beside one of the wanted kinds: its energy, its keys and its last cell."""
    queue, seen = [(0, "", start)], set()
    while queue:
        cost, keys, cell = heapq.heappop(queue)
        if any(items.get(near) in wanted for near in around(cell).values()):
            return cost, keys, cell
        if cell in seen:
            continue
        seen.add(cell)
        for key, to in around(cell).items():
            if 0 <= min(to) and max(to) < size and items.get(to) in (None, "radioactive"):
                rays = [items.get(near) for near in around(to).values()].count("radioactive")
                heapq.heappush(queue, (cost + 1 + 10 * rays + 30 * (to in items), keys + key, to))
    return 0, "", None


def tour(size, items, cell):
    """The energy and the keys that it takes to collect every jewel."""
    energy, route = 0, ""
    while any(kind in JEWELS for kind in items.values()):
        cost, keys, cell = path(size, items, cell, JEWELS)
        if cell is None:
            sys.exit("There is no way to a jewel.")
        energy, route = energy + cost, route + keys + "g"
        items = {at: kind for at, kind in items.items() if kind not in JEWELS or at not in around(cell).values()}
    return energy, route


def race(state, items, robot):
    needed, keys = tour(state["size"], items, robot)
    if state["energy"] is not None and state["energy"] <= needed:
        keys = path(state["size"], items, robot, ["tree"])[1] or "g"
    return keys


def arena(state, items, robot):
    items = {**items, **{(other["row"], other["col"]): "robot" for other in state["robots"]}}
    to_jewel, to_tree = (path(state["size"], items, robot, wanted)[1] for wanted in (JEWELS, ["tree"]))
    needs_tree = state["energy"] < (len(to_tree) + 4 if to_tree else 24)
    return ((to_tree if to_jewel and needs_tree else to_jewel) or "g")[0]


for line in sys.stdin:
    state = json.loads(line)
    items = {(item["row"], item["col"]): item["kind"] for item in state["items"]}
    play = arena if state["game"] == "arena" else race
    print(play(state, items, (state["robot"]["row"], state["robot"]["col"])), flush=True)
