"""An authority for the servers that tests start."""

import ssl

import trustme


def certify(ca_file, name="127.0.0.1"):
    """Writes a new authority to the file, and gives a server's context with a certificate from it."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(ca_file)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    return context
