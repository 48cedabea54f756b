cmake_minimum_required(VERSION 3.18...3.30)
project(compend LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
nanobind_add_module(_native NOMINSIZE ${sources})
target_include_directories(_native PRIVATE cpp)

if(MSVC)
  target_compile_options(_native PRIVATE /utf-8)
else()
  # A fused multiply-add rounds differently, and would make ties break by processor.
  target_compile_options(_native PRIVATE -Wall -Wextra -ffp-contract=off)
endif()

option(COMPEND_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
if(COMPEND_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_native PRIVATE ${sanitizers} -fno-omit-frame-pointer)
  target_compile_definitions(_native PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(_native PRIVATE ${sanitizers})
endif()

install(TARGETS _native LIBRARY DESTINATION compend)
