# shellcheck shell=bash disable=SC2034
# What the project needs, by Debian's and Ubuntu's names.

library_packages=(
  libcli11-dev libfmt-dev nlohmann-json3-dev libstb-dev libtinyexr-dev libtomlplusplus-dev
  libxxhash-dev zlib1g-dev libkainjow-mustache-dev
  opencl-clhpp-headers opencl-c-headers ocl-icd-libopencl1
)

window_packages=(libglfw3-dev libimgui-dev libgl-dev libegl-dev)

build_packages=(
  g++ cmake ninja-build pkgconf catch2 python3-glad
  "${library_packages[@]}" "${window_packages[@]}"
)

# Installed for a render only where the machine has no OpenCL driver.
driver_packages=(pocl-opencl-icd)

test_packages=(
  python3-pytest locales groff-base
  pocl-opencl-icd mesa-opencl-icd oclgrind
  ocl-icd-opencl-dev cvise clang-19 clang-15 llvm-spirv-15 spirv-tools
  xvfb xauth xdotool x11-apps libgl1-mesa-dri
)

# Left out where the system does not offer them (Debian 13 has no Oclgrind); their tests then skip.
optional_packages=(oclgrind clang-19 clang-15 llvm-spirv-15 spirv-tools)

lint_packages=(git clang-format-19 clang-tidy-19 flake8 shellcheck)

windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev)

wine_packages=(
  lld llvm wine wine64 python3-pytest pocl-opencl-icd xvfb xauth xdotool libgl1 libgl1-mesa-dri
)

arm_packages=(g++-aarch64-linux-gnu qemu-user python3-pytest)

fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19)
