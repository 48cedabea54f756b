"""Fitting each method's weights.

`compend train --method NAME` calls `train` in the module of that name. The others serve those:

    held_out             scoring a new model on records that it has not seen
    references           what people's summaries use of a text: for gain, svm and structured
    extracts             the sentences closest to those summaries: for svm and structured
    network              the networks of gain and of the tagger
    examples             structured's conversations, made ready to learn from
    adaptation           structured's ways to use several domains
    labels               a user's own reasons, outcomes, decisions and actions: for structured
    marks                from labelled turns to targets for their sentences
    tagger               the tagger that learns from those
    phrases              linear models of words and pairs: for the tagger, and for the recipes
    coherence_fitting    coherence's weights
    online               the learners: for structured and coherence
"""
