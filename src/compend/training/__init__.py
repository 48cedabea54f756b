"""Fitting each method's weights.

`compend train --method NAME` calls `train` in the module of that name. The others serve those:

    held_out             scoring a new model on records that it has not seen
    references           the words and sentences that summaries use: for gain, svm and structured
    examples             structured's conversations, made ready to learn from
    adaptation           structured's ways to use several domains
    coherence_fitting    coherence's weights
    online               the learners: for structured and coherence
"""
