#include "viewer/ui/key_help.hpp"

#include <imgui.h>

#include <array>

#include "viewer/ui/overlay.hpp"

namespace smallptcl::inline viewer {

void show_keys(bool& open) {
  constexpr std::array<std::array<const char*, 2>, 15> lines{{
      {"drag", "orbit"},
      {"right drag", "pan (or Shift and drag)"},
      {"wheel", "zoom"},
      {"click, + -", "select a sphere"},
      {"4 6 8 2 9 3", "move it in x, z, y"},
      {"arrows", "turn"},
      {"PgUp PgDn", "tilt finely"},
      {"w s a d", "ahead, back, left, right"},
      {"r f", "up, down"},
      {"space", "restart"},
      {"m", "mark wrong pixels"},
      {"p", "save the image"},
      {"Tab", "hide the panel"},
      {"h", "hide this help"},
      {"Esc", "quit"},
  }};
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - ems(0.75F), ems(0.75F)}, ImGuiCond_Always,
                          {1, 0});
  ImGui::Begin("Keys", &open, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  for (const auto& [keys, meaning] : lines) {
    ImGui::TextDisabled("%s", keys);
    ImGui::SameLine(ems(8));
    ImGui::TextUnformatted(meaning);
  }
  ImGui::End();
}

}  // namespace smallptcl::inline viewer
