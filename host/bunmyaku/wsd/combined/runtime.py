"""onnxruntime, set up for a process that works in short bursts beside a browser."""

import os
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def open_session(model: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Set by `annotate` for its workers, which have a core each.
    options.intra_op_num_threads = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else threads
    # Our graphs are written fused already, and optimising them would only slow the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Threads that spin on after a run would take the core on which the browser draws the answer.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Sentences come in every length, and a plan kept for each would grow for ever.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    scaled: Floats = vectors / np.maximum(lengths, np.float32(1e-6))
    return scaled
