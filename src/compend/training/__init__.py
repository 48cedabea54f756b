"""Fitting each method's weights.

`compend train --method NAME` calls `train` in the module of that name. The others serve those:

    held_out             scoring a new model on records that it has not seen
    references           what people's summaries use of a text: for gain, svm and structured
    extracts             the sentences closest to those summaries: for svm and structured
    network              gain's networks
    examples             structured's conversations, made ready to learn from
    adaptation           structured's ways to use several domains
    coherence_fitting    coherence's weights
    online               the learners: for structured and coherence
"""
