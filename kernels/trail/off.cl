HELPER void extend_trail(const Frame* frame, Mask alive, Path* path) {}
