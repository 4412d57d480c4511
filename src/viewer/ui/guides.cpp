#include "viewer/ui/guides.hpp"

#include <imgui.h>

#include <array>

namespace smallptcl::inline viewer {

float ems(float count) { return count * ImGui::GetFontSize(); }

void draw_outline(const std::vector<Spot>& line, const Placement& place) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const Spot& spot : line) {
    list.PathLineTo({static_cast<float>(place.centre_x + spot.x * place.height),
                     static_cast<float>(place.centre_y - spot.y * place.height)});
  }
  list.PathStroke(IM_COL32(255, 200, 40, 255), ImDrawFlags_Closed, ems(0.15F));
}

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
