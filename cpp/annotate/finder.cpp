#include "annotate/finder.hpp"

#include <nanobind/nanobind.h>

#include <algorithm>

#include "text/characters.hpp"

namespace nb = nanobind;

namespace compend {
namespace {

constexpr size_t usual_pending = 32;

template <typename Char>
Char small_ascii(Char c) {
    return static_cast<Char>(c - 'A') < 26 ? c | 0x20 : c;
}

}  // namespace

bool Finder::is_found(PyObject *object, Scratch &scratch) const {
    return read_text(object, [&]<typename Char>(std::span<Char> whole) {
        std::span<const Char> text = whole.first(std::min(head_, whole.size()));
        text = text.last(std::min(tail_, text.size()));
        scratch.pending.reserve(usual_pending);
        if (!small_) return pattern_.is_found(text, scratch.pending);
        if (!PyUnicode_IS_ASCII(object)) return is_found_in_small(text, scratch);
        if (scratch.narrow.size() < text.size()) scratch.narrow.resize(2 * text.size());
        std::ranges::transform(text, scratch.narrow.data(),
                               [](Py_UCS1 c) { return small_ascii(c); });
        return pattern_.is_found<Py_UCS1>({scratch.narrow.data(), text.size()}, scratch.pending);
    });
}

template <typename Char>
bool Finder::is_found_in_small(std::span<const Char> text, Scratch &scratch) const {
    scratch.wide.assign(text.begin(), text.end());
    bool is_simple = true;  // İ becomes two characters, and Σ looks at its neighbours
    for (Py_UCS4 &c : scratch.wide) {
        is_simple &= c != 0x130 && c != 0x3A3;
        c = c < 128 ? small_ascii(c) : Py_UNICODE_TOLOWER(c);
    }
    if (is_simple) return pattern_.is_found<Py_UCS4>(scratch.wide, scratch.pending);
    const auto part = nb::steal(PyUnicode_FromKindAndData(sizeof(Char), text.data(), text.size()));
    if (!part) throw nb::python_error();
    const nb::object lowered = part.attr("lower")();
    return read_text(lowered.ptr(), [&]<typename Each>(std::span<Each> all) {
        return pattern_.is_found<Each>(all, scratch.pending);
    });
}

}  // namespace compend
