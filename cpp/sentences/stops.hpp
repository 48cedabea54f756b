// Finds full stops and their like, and settles those that plainly end an English sentence.
#pragma once

#include <Python.h>

#include <functional>
#include <utility>
#include <vector>

namespace compend {

// A stop is plain if it is a full stop between an ordinary word and a capital. For those, the
// offset just past it and true; for the rest, which need rules, their own offset and false.
// `is_doubtful` is asked about short words, in small letters. A stop that ends the text is left
// out.
std::vector<std::pair<size_t, bool>> find_stops(
    PyObject *text, const std::function<bool(const char *)> &is_doubtful);

}  // namespace compend
