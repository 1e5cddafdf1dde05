"""How a network's training spectra were normalised, by the traces that they left in it.

ONNX does not record it, and a forest that is given spectra of the wrong scale still gives likely numbers.
"""

from functools import reduce
from itertools import pairwise

import numpy as np
from onnx import GraphProto, NodeProto, helper, numpy_helper

from shotline.arrays import Floats, Indices
from shotline.instruments.recording import Normalization
from shotline.models.onnx.graph import checked_graph

RESHAPING = frozenset({"Cast", "Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose"})
KEEPING_SCALE = RESHAPING | {"Imputer", "ArrayFeatureExtractor", "Gather", "Slice", "Concat"}
LARGEST_NORMALIZED = 1.5
FEEBLE = 0.01
"""Coefficients so short, as a share of their intercept, could not move it with spectra of unit length."""
BETWEEN_LAYERS = RESHAPING | {"Add", "Relu", "LeakyRelu", "Elu", "Gelu", "Tanh", "Sigmoid", "Dropout"}
LEAST_LINEAR_GAIN = 0.2
LEAST_LAYERED_GAIN = 2.4
"""Random first weights have a gain of about 2 or less. Training on counts leaves it there. Spectra of unit
length differ so little that training on them must raise it."""


def normalization_seen(content: bytes, edges: Indices) -> Normalization | None:
    """From the first operator that computes, or None if that does not show it. `edges` are the channels'."""
    graph = checked_graph(content).graph
    constants = {each.name: each for each in graph.initializer}
    spectra = {each.name for each in graph.input} - constants.keys()
    for node in graph.node:
        if not node.input or node.input[0] not in spectra:
            continue
        if node.op_type in KEEPING_SCALE:
            spectra.update(node.output)
            continue
        own = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        if node.op_type == "Sub" and node.input[1] in constants:
            return _of_mean(numpy_helper.to_array(constants[node.input[1]]).ravel(), edges)
        if node.op_type == "Scaler":
            return _of_mean(np.array(own.get("offset", [0])), edges)
        if node.op_type in ("MatMul", "Gemm"):
            return _of_layers(_dense_layers(graph, node))
        if node.op_type == "LinearClassifier":
            return "none" if np.linalg.norm(own["coefficients"]) < LEAST_LINEAR_GAIN else None
        if node.op_type == "LinearRegressor":
            is_feeble = np.linalg.norm(own["coefficients"]) < FEEBLE * np.abs(own.get("intercepts", 0)).max()
            return "none" if is_feeble else None
        intensities = own.get("nodes_values", own.get("support_vectors", [0]))
        return "none" if np.abs(intensities).max() > LARGEST_NORMALIZED else None
    return None


def _dense_layers(graph: GraphProto, first: NodeProto) -> list[Floats]:
    """Each layer's weights as (inputs, outputs), or none if another operator may change the scale."""
    constants = {each.name: each for each in graph.initializer}
    layers, signal = [], first.input[0]
    for node in graph.node:
        if signal not in node.input:
            continue
        if node.op_type in ("MatMul", "Gemm") and node.input[1] in constants:
            weights = numpy_helper.to_array(constants[node.input[1]]).astype(float)
            is_transposed = any(each.name == "transB" and each.i for each in node.attribute)
            layers.append(weights.T if is_transposed else weights)
        elif node.op_type in ("Softmax", "ArgMax") or (node.op_type == "Sub" and layers):
            break  # a classifier's probabilities
        elif node.op_type not in BETWEEN_LAYERS:
            return []
        signal = node.output[0]
    return layers


def _of_layers(layers: list[Floats]) -> Normalization | None:
    """By the gain: how far a spectrum of unit length could move an output, if all units were linear."""
    if not layers or any(each.ndim > 2 for each in layers):
        return None
    if any(before.shape[-1] != len(after) for before, after in pairwise(layers)):
        return None
    gain = np.linalg.norm(reduce(np.dot, layers).reshape(len(layers[0]), -1), axis=0).max()
    return "none" if gain < (LEAST_LAYERED_GAIN if len(layers) > 1 else LEAST_LINEAR_GAIN) else None


def _of_mean(mean: Floats, edges: Indices) -> Normalization | None:
    if np.abs(mean).max() > LARGEST_NORMALIZED:
        return "none"
    if len(mean) != edges[-1]:
        return None
    if np.isclose(mean.sum(), 1, atol=1e-4):
        return "total"
    if np.allclose(np.add.reduceat(mean, edges[:-1]), 1, atol=1e-4):
        return "channel-sum"
    return "l2" if 0.5 < np.linalg.norm(mean) < 1.001 else None
