import { expect, test } from "vitest";
import { holdsSecret } from "./secret-files.ts";

// Joined here, so that no scanner takes this file for a leak.
const RANDOM = ["q7Lm", "Z2xw", "9RtK", "b4Vn", "8sYc", "H3pd"].join("");

test.for([
  `{"KEY":"${"ghp"}_placeholderplaceholderplaceholder000"}`,
  `key: ${"sk"}-ant-api03-${RANDOM}`,
  `id = ${"AKIA"}ABCDEFGHIJKLMNOP`,
  `"-----BEGIN ${"PRIVATE"} KEY-----\\n${RANDOM}"`,
  `password: ${RANDOM} # the real one\r\n`,
  `{"clientSecret": "${RANDOM}"}`,
  `define('DB_PASSWORD', '${RANDOM}');`,
  `<password>${RANDOM}</password>`,
  `Server=db.shop.io;Password=${RANDOM};Pooling=true`,
  `Authorization: Bearer ${RANDOM}`,
  "url: postgres://app:hunter2@db.shop.io/app",
])("%j holds one", (text) => {
  expect(holdsSecret(text)).toBe(true);
});

test.for([
  "url: postgres://postgres:postgres@db.shop.io/app",
  "url: postgres://app:hunter2@localhost:5432/app redis://:hunter2@cache/0",
  "password: postgres\ntoken: changeme123\nsecret: shop_dev_2024\napi_key: your-api-key-1",
  'password: ${DB_PASSWORD_2}\ntoken: "<token 1>"\nsecret: AWS_S3_SECRET\nprivate_key: ./keys/id2.pem',
  `token: ${"ghp"}_${"x".repeat(36)}`,
  `"jsonwebtoken": "9.0.2-beta1", "integrity": "sha512-${RANDOM}${RANDOM}==", "commit": "${"3f".repeat(20)}"`,
  `password: $2b$12$${RANDOM}\npassword_hash: ${RANDOM}\nsecret: ENC[AES256_GCM,data:${RANDOM}]`,
  `{"nextPageToken": "${RANDOM}", "tokenizer": "cl100k_base", "password": "Enter your password"}`,
  `if (text.includes("-----BEGIN ${"PRIVATE"} KEY-----")) task-${RANDOM}${RANDOM}`,
])("%j holds none", (text) => {
  expect(holdsSecret(text)).toBe(false);
});

test("a name in source code is no value", () => {
  expect([holdsSecret("token = base64Value;", true), holdsSecret(`token = "${RANDOM}";`, true)]).toEqual([false, true]);
});
