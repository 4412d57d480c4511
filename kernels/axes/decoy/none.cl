HELPER void decoy(const Frame* frame, Contact* contact, Path* path) {}
