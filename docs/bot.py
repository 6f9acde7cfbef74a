# Races in Jewel Collector: gridroom bot 'PLAY_LINK' -- python3 bot.py
# It walks to a tree, recharges, and then always takes the nearest jewel. A better order wins in fewer commands.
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
    sys.exit(f"There is no way to any of {wanted}.")


def tour(size, items, cell):
    """The energy and the keys that it takes to collect every jewel."""
    energy, route = 0, ""
    while any(kind in JEWELS for kind in items.values()):
        cost, keys, cell = path(size, items, cell, JEWELS)
        energy, route = energy + cost, route + keys + "g"
        items = {at: kind for at, kind in items.items() if kind not in JEWELS or at not in around(cell).values()}
    return energy, route


for line in sys.stdin:
    state = json.loads(line)
    items = {(item["row"], item["col"]): item["kind"] for item in state["items"]}
    robot = (state["robot"]["row"], state["robot"]["col"])
    needed, keys = tour(state["size"], items, robot)
    if state["energy"] is not None and state["energy"] <= needed:
        keys = path(state["size"], items, robot, ["tree"])[1] or "g"
    print(keys, flush=True)
