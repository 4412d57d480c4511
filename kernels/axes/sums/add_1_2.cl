// Adds to a word of the film, and gives what it held before.
typedef volatile global uint* Counter;

HELPER uint add_word(Counter word, uint value) { return atomic_add(word, value); }
