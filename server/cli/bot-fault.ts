/** Something that the user's program has done wrong. The message follows the words "The program". */
export class BotFault extends Error {}
