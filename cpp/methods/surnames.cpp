#include "methods/surnames.hpp"

#include <algorithm>

#include "text/kinds.hpp"

namespace compend {

std::vector<double> bare_surnames(std::span<const int32_t> ids, std::span<const uint8_t> word_kinds,
                                  std::span<const int32_t> offsets, std::span<const float> doubt) {
    const auto continues_name = [&](size_t at) {
        return at && at < ids.size() && word_kinds[at] & word_kinds[at - 1] & kinds::name &&
               !(word_kinds[at] & kinds::after_mark);
    };
    enum Met : uint8_t { never, alone, in_full };
    std::vector<Met> first_met(doubt.size(), never);
    std::vector<double> found(offsets.size() - 1);
    for (size_t sentence = 0; sentence < found.size(); ++sentence) {
        for (int32_t at = offsets[sentence]; at < offsets[sentence + 1]; ++at) {
            if (!(word_kinds[at] & kinds::name) || continues_name(at + 1)) continue;
            Met &met = first_met[ids[at]];
            if (met == never) met = continues_name(at) ? in_full : alone;
            if (met == in_full && !continues_name(at)) {
                found[sentence] = std::max<double>(found[sentence], doubt[ids[at]]);
            }
        }
    }
    return found;
}

}  // namespace compend
