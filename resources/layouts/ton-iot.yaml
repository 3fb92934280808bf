# A row is one connection, from Zeek. In a text column, '-' is kept as a category of its own.
title: TON_IoT network records
# Some copies have an address in src_bytes.
missing: ["-", 0.0.0.0]
columns:
  ts: {identifier: true}
  src_ip: {identifier: true, text: true}
  src_port: {identifier: true}
  dst_ip: {identifier: true, text: true}
  dst_port:
  proto: {text: true}
  service: {text: true}
  duration:
  src_bytes:
  dst_bytes:
  conn_state: {text: true}
  missed_bytes:
  src_pkts:
  src_ip_bytes:
  dst_pkts:
  dst_ip_bytes:
  dns_query: {text: true}
  dns_qclass:
  dns_qtype:
  dns_rcode:
  dns_AA: {text: true}
  dns_RD: {text: true}
  dns_RA: {text: true}
  dns_rejected: {text: true}
  ssl_version: {text: true}
  ssl_cipher: {text: true}
  ssl_resumed: {text: true}
  ssl_established: {text: true}
  ssl_subject: {text: true}
  ssl_issuer: {text: true}
  http_trans_depth: {text: true}
  http_method: {text: true}
  http_uri: {text: true}
  http_version: {text: true}
  http_request_body_len:
  http_response_body_len:
  http_status_code:
  http_user_agent: {text: true}
  http_orig_mime_types: {text: true}
  http_resp_mime_types: {text: true}
  weird_name: {text: true}
  weird_addl: {text: true}
  weird_notice: {text: true}
