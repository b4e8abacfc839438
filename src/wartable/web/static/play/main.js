/** Connects to the game that the page's address names, and sets the table once it has been told of it. */

import { wayBack } from "wartable/campaigns/way-back.js";
import { byId } from "wartable/common/dom.js";
import { Link } from "wartable/play/link.js";
import { Seat } from "wartable/play/seat.js";
import { Sitting } from "wartable/play/sitting.js";
import { toast } from "wartable/play/toasts.js";

/** @import { Welcome } from "wartable/common/protocol.js" */

const HEALTH = {
  open: "",
  lost: "The connection is lost, and is being tried again. No move has been lost.",
  gone: "This link is wrong, or its game has been deleted.",
};

/** @type {Welcome} */
let welcome;
/** @type {Sitting | undefined} */
let sitting;

document.getElementById("campaign")?.setAttribute("href", wayBack());

const link = new Link(
  `${document.body.dataset.link}/socket`,
  (news) => {
    if (news.update === "Notice") toast(news.text);
    else if (news.update === "Welcome") welcome = news;
    else (sitting ??= new Sitting(new Seat(link, welcome, news))).take(news);
  },
  (health) => (byId("health").textContent = HEALTH[health]),
);
