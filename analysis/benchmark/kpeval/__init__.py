"""The protocol of KPEval (Wu, Yin and Chang 2024), which papers on keyphrase generation report."""
