#include "sentences/copies.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

#include "text/characters.hpp"

namespace compend {
namespace {

namespace nb = nanobind;

constexpr size_t usual_length = 160;

// Adds the text in UTF-8 and in small letters, without the stops at its end.
void add_key(std::string &keys, const nb::str &text, const nb::str &stops) {
    if (!PyUnicode_IS_ASCII(text.ptr())) {
        const nb::bytes key(text.attr("rstrip")(stops).attr("lower")().attr("encode")());
        keys.append(key.c_str(), key.size());
        return;
    }
    std::string_view words(text.c_str(), PyUnicode_GET_LENGTH(text.ptr()));
    words = words.substr(0, words.find_last_not_of(stops.c_str()) + 1);
    keys.resize(keys.size() + words.size());
    std::ranges::transform(words, keys.end() - words.size(), [](char c) -> char {
        return c + ((c >= 'A') & (c <= 'Z')) * ('a' - 'A');
    });
}

}  // namespace

std::vector<int32_t> first_copies(const nb::list &texts, const nb::str &stops) {
    std::string keys;
    keys.reserve(usual_length * texts.size());
    std::vector<size_t> bounds{0};
    bounds.reserve(texts.size() + 1);
    for (const nb::handle text : texts) {
        add_key(keys, nb::cast<nb::str>(text), stops);
        bounds.push_back(keys.size());
    }
    const auto key_of = [&](size_t i) {
        return std::string_view(keys).substr(bounds[i], bounds[i + 1] - bounds[i]);
    };
    std::vector<int32_t> slots(std::bit_ceil(4 * bounds.size()), -1);
    const size_t mask = slots.size() - 1;
    std::vector<int32_t> copies(bounds.size() - 1);
    for (size_t i = 0; i < copies.size(); ++i) {
        size_t slot = std::hash<std::string_view>{}(key_of(i)) & mask;
        while (slots[slot] >= 0 && key_of(slots[slot]) != key_of(i)) slot = (slot + 1) & mask;
        if (slots[slot] < 0) slots[slot] = static_cast<int32_t>(i);
        copies[i] = slots[slot];
    }
    return copies;
}

}  // namespace compend
