"""AnkiConnect as its documentation describes it, on a free loopback port."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class AnkiStandIn:
    """A context manager. Set `error` to have every action refused, or `raw_answer` to answer with those bytes."""

    def __init__(self):
        self.decks = ["Default"]
        self.note_types = {"Basic": ["Front", "Back"]}
        self.notes = []
        self.error = None
        self.raw_answer = None
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                body = stand_in.raw_answer or json.dumps(stand_in.answer(request)).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        try:
            if self.error or request["version"] != 6:
                raise ValueError(self.error or "unsupported version")
            return {"result": self._act(request["action"], request.get("params", {})), "error": None}
        except ValueError as error:
            return {"result": None, "error": str(error)}

    def _act(self, action, params):
        match action:
            case "deckNames":
                return self.decks
            case "createDeck":
                self.decks = list(dict.fromkeys([*self.decks, params["deck"]]))
                return self.decks.index(params["deck"]) + 1
            case "modelNames":
                return list(self.note_types)
            case "modelFieldNames":
                return self._fields_of(params["modelName"])
            case "createModel":
                if params["modelName"] in self.note_types or not params["cardTemplates"]:
                    raise ValueError("cannot create this model")
                self.note_types[params["modelName"]] = params["inOrderFields"]
                return {"name": params["modelName"]}
            case "findNotes":
                tag = params["query"].removeprefix("tag:")
                return [number for number, note in enumerate(self.notes, 1) if tag in note["tags"]]
            case "addNote":
                return self._add(params["note"])
        raise ValueError("unsupported action")

    def _fields_of(self, note_type):
        if note_type not in self.note_types:
            raise ValueError(f"model was not found: {note_type}")
        return self.note_types[note_type]

    def _add(self, note):
        first = self._fields_of(note["modelName"])[0]
        if note["deckName"] not in self.decks:
            raise ValueError(f"deck was not found: {note['deckName']}")
        if not note["fields"].get(first):
            raise ValueError("cannot create note because it is empty")
        is_duplicate = any(other["fields"].get(first) == note["fields"][first] for other in self.notes)
        if is_duplicate and not note.get("options", {}).get("allowDuplicate"):
            raise ValueError("cannot create note because it is a duplicate")
        self.notes.append(note)
        return len(self.notes)
