#include "viewer/ui/panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <array>

#include "image/display.hpp"
#include "scene/load.hpp"
#include "util/text.hpp"
#include "viewer/ui/key_help.hpp"
#include "viewer/ui/overlay.hpp"

namespace smallptcl::inline viewer {
namespace {

ImVec4 alarming() { return {1, 0.5F, 0.45F, 1}; }

/// The text may be a driver's or a file's, so it is never a format.
void paragraph(const std::string& text, const ImVec4& colour) {
  if (text.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", printable_line(text).c_str());
  ImGui::PopStyleColor();
}

const ImVec4& plain() { return ImGui::GetStyleColorVec4(ImGuiCol_Text); }

/// Starts a row, whose widget then fills the rest of it.
void label(const char* text) {
  ImGui::TextDisabled("%s", text);
  ImGui::SameLine(ems(6));
  ImGui::SetNextItemWidth(-1);
}

void field(const char* text) {
  ImGui::AlignTextToFramePadding();
  label(text);
}

bool section(const std::string& title) {
  return ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen);
}

bool drag(const char* id, Vec3& vector, double speed, const double* least) {
  std::array values{vector.x, vector.y, vector.z};
  constexpr double most = 1e30;
  if (!ImGui::DragScalarN(id, ImGuiDataType_Double, values.data(), 3, static_cast<float>(speed),
                          least, least ? &most : nullptr, "%.6g",
                          ImGuiSliderFlags_NoRoundToFormat)) {
    return false;
  }
  vector = {values[0], values[1], values[2]};
  return true;
}

void draw_outline(const std::vector<Spot>& line, const Placement& place) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const Spot& spot : line) {
    list.PathLineTo({static_cast<float>(place.centre_x + spot.x * place.height),
                     static_cast<float>(place.centre_y - spot.y * place.height)});
  }
  list.PathStroke(IM_COL32(255, 200, 40, 255), ImDrawFlags_Closed, ems(0.15F));
}

}  // namespace

Panel::Panel(Session& session, std::string device_name)
    : session_(session), device_name_(std::move(device_name)) {}

void Panel::lay_out(const ViewerStatus& status, const Placement& placement) {
  if (session_.shows_help) show_keys(session_.shows_help);
  if (!session_.shows_panel) return;
  if (const auto index = session_.selected) {
    draw_outline(outline(session_.scene().camera, session_.scene().spheres[*index]), placement);
  }

  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({ems(0.75F), ems(0.75F)}, ImGuiCond_Once);
  ImGui::SetNextWindowCollapsed(room.x < ems(46), ImGuiCond_Once);
  ImGui::SetNextWindowSizeConstraints({ems(23), 0}, {ems(23), room.y - ems(1.5F)});
  if (ImGui::Begin("smallptcl (h for help)", nullptr,
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav)) {
    facts(status);
    if (section("Picture")) picture(status);
    if (section("Kernel")) kernel(status);
    if (section("Save")) saving();
    if (const auto index = session_.selected) sphere(*index);
    if (status.step_seconds > 1) {
      ImGui::TextDisabled("Waiting for the driver (%.0f s)", status.step_seconds);
    }
    paragraph(status.problem, alarming());
    paragraph(session_.notice().text, session_.notice().bad ? alarming() : plain());
  }
  ImGui::End();
}

void Panel::facts(const ViewerStatus& status) {
  label("Device");
  paragraph(device_name_, plain());
  label("Present");
  ImGui::TextUnformatted(status.path.empty() ? "being tried" : status.path.c_str());
  if (!status.refusals.empty()) {
    ImGui::SameLine();
    ImGui::TextDisabled("(why?)");
    if (ImGui::IsItemHovered()) {
      ImGui::SetNextWindowSize({ems(30), 0});
      ImGui::BeginTooltip();
      for (const std::string& refusal : status.refusals) paragraph(refusal, plain());
      ImGui::EndTooltip();
    }
  }
  label("Samples");
  ImGui::Text("%u spp at %ux%u", status.samples, session_.order().view.width,
              session_.order().view.height);
  label("Rate");
  ImGui::Text("%.4g Msamples/s", status.paths_per_second / 1e6);
}

void Panel::picture(const ViewerStatus& status) {
  field("Scene");
  if (ImGui::BeginCombo("##scene", printable_line(session_.scene().name).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (const std::string& name : builtin_scenes()) {
      if (ImGui::Selectable(name.c_str())) session_.open(name);
    }
    ImGui::SetNextItemWidth(ems(15));
    if (ImGui::InputTextWithHint("##file", "a .toml or .scn file", &typed_scene_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
      session_.open(std::string(trim(typed_scene_)));
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
  }
  field("Exposure");
  constexpr double darkest = -max_exposure;
  constexpr double brightest = max_exposure;
  ImGui::SliderScalar("##exposure", ImGuiDataType_Double, &session_.exposure, &darkest, &brightest,
                      "%.1f stops", ImGuiSliderFlags_AlwaysClamp);
  field("");
  ImGui::Checkbox("Pause", &session_.paused);
  ImGui::SameLine();
  if (ImGui::Button("Restart")) session_.restart();

  field("Oracle");
  bool marking = session_.marking();
  if (ImGui::Checkbox("Mark pixels that differ", &marking)) session_.set_marking(marking);
  if (!marking) return;
  const bool exact = status.variant.exact();
  label("");
  paragraph(fmt::format("{} differ{}", status.marked, exact ? "" : ", as inexact math may"),
            exact && status.marked > 0 ? alarming() : plain());
}

void Panel::kernel(const ViewerStatus& status) {
  const Method method = session_.order().method;
  field("Math");
  if (ImGui::RadioButton("exact", !method.fast_math)) session_.choose({method.variant, false});
  ImGui::SameLine();
  if (ImGui::RadioButton("fast", method.fast_math)) session_.choose({method.variant, true});

  field("Variant");
  ImGui::SetNextItemWidth(-ems(4));
  if (ImGui::InputText("##variant", &typed_variant_, ImGuiInputTextFlags_EnterReturnsTrue)) {
    session_.choose({std::string(trim(typed_variant_)), method.fast_math});
  }
  if (!ImGui::IsItemActive()) typed_variant_ = session_.order().method.variant;
  ImGui::SameLine();
  if (ImGui::Button("Axes", {-1, 0})) ImGui::OpenPopup("axes");
  if (!ImGui::BeginPopup("axes")) return;
  for (const Axis axis : all_axes) {
    const std::string name(to_string(axis));
    field(name.c_str());
    ImGui::SetNextItemWidth(ems(10));
    const std::string chosen(status.variant[axis].name);
    if (!ImGui::BeginCombo(("##" + name).c_str(), chosen.c_str())) continue;
    for (const Choice& choice : choices_on(axis)) {
      if (ImGui::Selectable(std::string(choice.name).c_str(), choice.name == chosen)) {
        session_.choose({status.variant.with(choice).name()});
      }
    }
    ImGui::EndCombo();
  }
  ImGui::EndPopup();
}

void Panel::saving() {
  const auto row = [](const char* title, std::string& name) {
    ImGui::PushID(title);
    field(title);
    ImGui::SetNextItemWidth(-ems(4));
    const bool entered = ImGui::InputText("##name", &name, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    const bool pressed = ImGui::Button("Save", {-1, 0});
    ImGui::PopID();
    if (entered || pressed) name = std::string(trim(name));
    return entered || pressed;
  };
  if (row("Image", session_.image_name)) session_.save_image();
  if (row("Scene", session_.scene_name)) session_.save_scene();
}

void Panel::sphere(std::size_t index) {
  const std::vector<Sphere>& spheres = session_.scene().spheres;
  if (!section(fmt::format("Sphere {} of {}###sphere", index + 1, spheres.size()))) return;
  Sphere sphere = spheres[index];
  Material& material = sphere.material;
  const double speed = session_.viewpoint().span() / 1000;
  constexpr double zero = 0;

  field("Centre");
  bool changed = drag("##centre", sphere.centre, speed, nullptr);
  field("Radius");
  changed |= ImGui::DragScalar("##radius", ImGuiDataType_Double, &sphere.radius,
                               static_cast<float>(std::min(speed, sphere.radius / 100)), nullptr,
                               nullptr, "%.6g", ImGuiSliderFlags_NoRoundToFormat);
  field("Colour");
  std::array colour{static_cast<float>(material.albedo.x), static_cast<float>(material.albedo.y),
                    static_cast<float>(material.albedo.z)};
  if (ImGui::ColorEdit3("##colour", colour.data(), ImGuiColorEditFlags_Float)) {
    material.albedo = {colour[0], colour[1], colour[2]};
    changed = true;
  }
  field("Emission");
  changed |= drag("##emission", material.emission, 0.05, &zero);
  field("Material");
  int surface = static_cast<int>(material.surface);
  changed |= ImGui::Combo("##material", &surface, "diffuse\0mirror\0glass\0");
  material.surface = static_cast<Surface>(surface);
  if (changed) session_.edit(sphere);
}

}  // namespace smallptcl::inline viewer
