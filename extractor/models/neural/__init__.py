"""CopyRNN and CorrRNN. PyTorch is imported only once one of them trains or ranks."""
