import { Hash, Users } from "lucide-react";
import {
  agentName,
  api,
  chatHref,
  type Feature,
  isChannel,
  lazy,
  type Mentions,
  t,
  useChatId,
  useRoute,
} from "../../lib";
import { Dot } from "../../ui";
import { type Channel, useChannels } from "./model";
import "./teams.css";

function ChannelList() {
  const channels = useChannels();
  const open = useChatId();
  const inChat = useRoute().screen === "chat";
  if (channels.length === 0) return null;
  return (
    <nav className="teams-channels" aria-label={t("Channels")}>
      {channels.map(({ id, title, needs_you, streaming, unread }) => (
        <a key={id} className="nav-item" href={chatHref(id)} aria-current={inChat && id === open ? "page" : undefined}>
          <Hash size="1.2em" />
          <span className="nav-label grow">{title.replace(/^#/, "")}</span>
          {needs_you ? (
            <Dot tone="warn" label={t("Needs you")} />
          ) : (
            (streaming || unread) && (
              <Dot tone={unread ? "accent" : "ok"} label={unread ? t("Unread") : t("Replying")} />
            )
          )}
        </a>
      ))}
    </nav>
  );
}

const Members = lazy(() => import("./Members"));

const mentions: Mentions = async (word, { sessionId }) => {
  const members = isChannel(sessionId) ? (await api.get<Channel>(`channels/${sessionId}`)).members : [];
  return members
    .map((member) => ({ label: agentName(member), hint: t("Ask only this agent"), text: `@${agentName(member)}` }))
    .filter(({ label }) => label.toLowerCase().startsWith(word.toLowerCase()));
};

export const feature: Feature = {
  screens: [{ id: "teams", title: t("Teams"), icon: Users, order: 21, component: lazy(() => import("./Teams")) }],
  slots: { chatList: ChannelList, chatHeader: ({ sessionId }) => isChannel(sessionId) && <Members id={sessionId} /> },
  mentions: [mentions],
};
