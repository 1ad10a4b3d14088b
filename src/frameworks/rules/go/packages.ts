export const HTTP = "net/http";
export const GIN = "github.com/gin-gonic/gin";
export const CHI = "github.com/go-chi/chi";
export const ECHO = "github.com/labstack/echo";
export const GORILLA = "github.com/gorilla/mux";
export const SQLX = "github.com/jmoiron/sqlx";
export const AMQP = ["github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"];
export const AWS = ["github.com/aws/aws-sdk-go-v2", "github.com/aws/aws-sdk-go"];
