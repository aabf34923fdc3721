"""HTTP: the Flask app, the event stream beside it, and the server around both."""
