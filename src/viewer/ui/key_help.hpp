#pragma once

namespace smallptcl::inline viewer {

/// Lists the keys, within the overlay's frame. Its close button clears `open`.
void show_keys(bool& open);

}  // namespace smallptcl::inline viewer
