/** The function with which a student begins. It gets about, and leaves much to do better. */
export const STARTER = `\
def choose():
    if beside("jewel"):
        return "use"
    if beside("tree") and energy() < 20:
        return "use"
    row, col = position()
    down, right, value = jewels()[0]
    if down < row and free("north"):
        return "north"
    if down > row and free("south"):
        return "south"
    if right < col:
        return "west"
    return "east"
`;
