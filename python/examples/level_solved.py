"""A level generated, then solved. Writes level.tmx and route.png."""

from gridwise import path, wfc

start, goal = (3, 3), (28, 18)
level = wfc.generate("dungeon", (32, 22), seed=4, pin={start: "floor", goal: "chest"})
level.save("level.tmx")

# The dungeon's rooms are all joined, and its tiles know their costs and their open sides.
route = path.PathMap(level).find(start, goal)
route.save("route.png")
print(route)
print(f"The chest is {len(route.path) - 1} steps away")
