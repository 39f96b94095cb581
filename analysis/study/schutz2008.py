"""The figures that Schutz (2008) published for his user study, shown beside a study's own."""

ACCEPT_RATIO = 0.49
ARTICLE_SEGMENT = "2,001–10,000"
ARTICLE_ACCEPT_RATIO = 0.494
PREPROCESSING_SHARE = 0.28  # of nonsense rejections: text conversion or a sentence boundary
TOP_DECILE_PREPROCESSING_SHARE = 0.42
LIST_POLICY = "every candidate of one extractor, about 40 a paper, in ranked order"
