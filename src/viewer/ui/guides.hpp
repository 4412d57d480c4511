// What is drawn over the picture beside the panel. Call these within the overlay's frame.
#pragma once

#include <vector>

#include "viewer/ui/screen.hpp"

namespace smallptcl::inline viewer {

/// A length that grows with the text.
float ems(float count);

void draw_outline(const std::vector<Spot>& line, const Placement& place);

/// The list of keys. Its close button clears `open`.
void show_keys(bool& open);

}  // namespace smallptcl::inline viewer
