from tests.support import model_server

server, chosen_server = model_server.server, model_server.chosen_server
