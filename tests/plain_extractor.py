"""The original release's columns, one packet at a time through dpkt: a check on the vectorised code."""

import dpkt
import numpy as np
import pandas as pd

FLAGS = {"fin": 1, "syn": 2, "rst": 4, "psh": 8, "ack": 16, "ece": 64, "cwr": 128}
COUNTS = {"ack_count": 1, "syn_count": 2, "fin_count": 4, "urg_count": 8, "rst_count": 16}
TCP_PORTS = {"HTTP": 80, "HTTPS": 443, "Telnet": 23, "SMTP": 25, "SSH": 22, "IRC": 21}


def plain_windows(timed_frames, size):
    """For one piece."""
    flows, buffer, records, rate, previous = {}, [], [], 0, 0
    for time, frame in timed_frames:
        ip = dpkt.ethernet.Ethernet(frame).data
        if not isinstance(ip, dpkt.ip.IP | dpkt.arp.ARP):
            continue
        record = _headers(ip) | {"Tot size": len(frame)}
        if record["TCP"] or record["UDP"]:
            ends = frozenset([(ip.src, ip.data.sport), (ip.dst, ip.data.dport)])
            flow = flows.setdefault((ip.p, ends), {"first": time, "last": time, "packets": 0, "bytes": 0})
            flow.update(first=min(flow["first"], time), last=max(flow["last"], time))
            flow.update(packets=flow["packets"] + 1, bytes=flow["bytes"] + len(frame))
            for name, bit in COUNTS.items():
                record[name] = flow[name] = flow.get(name, 0) + bool(getattr(ip.data, "flags", 0) & bit)
            record |= {"flow_duration": flow["last"] - flow["first"], "Header_Length": flow["bytes"]}
            rate = flow["packets"] / record["flow_duration"] if record["flow_duration"] else rate
        buffer.append(len(frame))
        record |= _sizes(buffer) | {"Rate": rate, "IAT": time - previous * (len(buffer) < 20)}
        records.append(record)
        previous, buffer = time, buffer if len(buffer) < 20 else []
    table = pd.DataFrame(records).astype(float).fillna(0)
    return table.groupby(np.arange(len(table)) // size).mean()


def _headers(ip):
    if isinstance(ip, dpkt.arp.ARP):
        return {"ARP": 1, "TCP": 0, "UDP": 0}
    record = {"IPv": 1, "Protocol Type": ip.p, "Duration": ip.ttl, "ICMP": ip.p == 1, "IGMP": ip.p == 2}
    record |= {"TCP": isinstance(ip.data, dpkt.tcp.TCP), "UDP": isinstance(ip.data, dpkt.udp.UDP)}
    if record["TCP"]:
        record |= {f"{name}_flag_number": bool(ip.data.flags & bit) for name, bit in FLAGS.items()}
        record |= {name: port in (ip.data.sport, ip.data.dport) for name, port in TCP_PORTS.items()}
    if record["UDP"]:
        record |= {
            "DNS": 53 in (ip.data.sport, ip.data.dport),
            "DHCP": ip.data.sport == 67 or ip.data.dport == 68,
        }
    return record


def _moments(lengths):
    mean = sum(lengths) / len(lengths)
    return mean, sum((length - mean) ** 2 for length in lengths) / len(lengths)


def _sizes(buffer):
    (mean, variance), (mean_of_19, variance_of_19) = _moments(buffer), _moments(buffer[:19])
    return {
        "Tot sum": sum(buffer),
        "Min": min(buffer),
        "Max": max(buffer),
        "AVG": mean,
        "Std": variance**0.5,
        "Number": len(buffer) % 20,
        "Magnitue": (2 * mean_of_19) ** 0.5,
        "Radius": (2 * variance_of_19) ** 0.5,
        "Covariance": variance_of_19,
        "Variance": variance_of_19 > 0,
        "Weight": len(buffer[:19]) ** 2,
    }
