"""The sets of rules that predictions can be scored by."""

GALLINA, KPEVAL = "gallina", "kpeval"
PROTOCOLS = {
    GALLINA: "Gallina et al. (2020)",
    KPEVAL: "KPEval (Wu, Yin and Chang 2024)",
}  # as tables name them
SCHUTZ_NOTE = "Protocol: Schutz (2008)."  # whose partial matches come with the default
