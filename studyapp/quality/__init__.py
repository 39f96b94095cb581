"""What a study asks besides verdicts: practice, checks, repeats, questions and ratings of lists."""
