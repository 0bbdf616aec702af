urlpatterns = []; sockets=[]
