import { expect, test } from "vitest";
import { parseAddress } from "./addresses.ts";

test.for<[string, string[], string?]>([
  ["postgresql+asyncpg://me:p@ss/w#rd?@DB.example.com:5432/shop?sslmode=require", ["db.example.com"], "shop"],
  ["mongodb://me:pw@a.example:1,b.example:2/shop", ["a.example", "b.example"]],
  ["postgres://me@[2001:db8::1]:5432/shop", ["[2001:db8::1]"]],
  ["postgres://me@/shop?host=a.example", ["a.example"]],
  ["postgres://%2Fvar%2Frun/shop", []],
  ["a.example:27017/shop", ["a.example"], "shop"],
  ["me:pw@a.example/shop", ["a.example"]],
  ["me:pw@tcp(a.example:3306)/shop?tls=true", ["a.example"], "shop"],
  ["me:pw@unix(/tmp/mysql.sock)/shop", []],
  ["jdbc:postgresql://a.example/shop?password=p@ss", ["a.example"]],
  ["jdbc:sqlserver://a.example:1433;databaseName=shop;password=p@ss", ["a.example"], "shop"],
  ["jdbc:oracle:thin:@a.example:1521:shop", ["a.example"]],
  ["jdbc:tc:postgresql://a.example/shop", []],
  ["user=me password=p@ss host=a.example dbname=shop", ["a.example"], "shop"],
  ["Data Source=a.example\\SQL;Password=p@ss", ["a.example"]],
  ["Data Source=shop.db", []],
  ["mysql:host=a.example;dbname=shop", ["a.example"], "shop"],
  ["sqlite:////home/dev/shop.db", [], "shop.db"],
  ["encrypted:BK3x9.secret", []],
])("%s is at %j", ([text, hosts, database]) => {
  expect(parseAddress("DATABASE_URL", text)).toMatchObject({ hosts, ...(database && { database }) });
});
