#include "viewer/ui/overlay.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cmath>

namespace smallptcl::inline viewer {

Overlay::Overlay(GLFWwindow* window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Overlay::~Overlay() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Overlay::begin_frame() {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(window_, &units, nullptr);
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  if (scale != scale_ && units > 0 && pixels > 0) {
    set_scale(scale, static_cast<float>(pixels) / static_cast<float>(units));
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Overlay::draw() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Overlay::wants_mouse() const { return ImGui::GetIO().WantCaptureMouse; }

bool Overlay::wants_keys() const {
  return ImGui::GetIO().WantCaptureKeyboard || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

// On X11 and Windows a window's unit is a pixel; on Wayland it has the monitor's scale in it.
void Overlay::set_scale(float scale, float pixels_per_unit) {
  scale_ = scale;
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowRounding = 5;
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.ItemSpacing = {8, 5};
  style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.10F, 0.92F};
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.65F, 0.70F, 1};
  style.Colors[ImGuiCol_SliderGrab] = {0.22F, 0.40F, 0.66F, 1};
  style.ScaleAllSizes(scale / pixels_per_unit);

  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig font;
  font.SizePixels = std::round(13 * scale);
  font.OversampleH = font.OversampleV = 1;
  font.PixelSnapH = true;
  io.Fonts->Clear();
  io.Fonts->AddFontDefault(&font);
  io.FontGlobalScale = 1 / pixels_per_unit;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, with this font
}

float ems(float count) { return count * ImGui::GetFontSize(); }

}  // namespace smallptcl::inline viewer
