HELPER void extend_trail(const Frame* frame, Word route, Mask alive, Path* path) {}
